package web

type Route struct {
	File
	Size func() int
}

func chain() func(Handler) Handler { return nil }

func use(r *Request, route Route, a, b Flags, body Body) {
	r.Header.Get("a")
	Header(Trailer{}).Get("a")
	route.Size()
	route.Close()
	(a | b).Size()
	body.Close()
	var h Handler = HandlerFunc(nil)
	h.Serve(r)
	chain()(h).Serve(r)
	var size interface{ Size() int } = Ring{}
	_ = size
	if r := r.Header; r != nil {
		r.Get("a")
	}
	switch r := any(r).(type) {
	case Header:
		r.Get("a")
	case Getter:
		r.Get("a")
	}
}
