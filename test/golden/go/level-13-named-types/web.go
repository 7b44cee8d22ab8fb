package web

import "io"

type Handler interface{ Serve(*Request) }

type HandlerFunc func(*Request)

func (f HandlerFunc) Serve(r *Request) { f(r) }

type Request struct{ Header Header }

func (*Request) Get(string) string { return "" }

type Header map[string]string

func (h Header) Get(key string) string { return h[key] }

// Trailer has none of the methods of Header, so it is no Getter.
type Trailer Header

type Getter interface{ Get(key string) string }

type Body interface {
	io.Closer
	Size() int
}

type File struct{}

func (File) Close() error { return nil }

func (File) Size() int { return 0 }

// Ring lacks Close, so it is no Body.
type Ring struct{}

func (Ring) Size() int { return 0 }

type Flags uint

func (f Flags) Size() uint { return 0 }
