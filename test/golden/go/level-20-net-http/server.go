package shop

import "net/http"

type Server struct{}

func (s *Server) book(http.ResponseWriter, *http.Request) {}

func book(http.ResponseWriter, *http.Request) {}

func stats(http.ResponseWriter, *http.Request) {}

func logged(next http.Handler) http.Handler { return next }

func signedIn(next http.HandlerFunc) http.HandlerFunc { return next }

func addAdmin(mux *http.ServeMux) {
	mux.HandleFunc("GET /stats", stats)
}

func (s *Server) Handler() http.Handler {
	admin := http.NewServeMux()
	addAdmin(admin)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /books/{id}", s.book)
	mux.HandleFunc("DELETE /books/{id}", signedIn(book))
	mux.Handle("/admin/", http.StripPrefix("/admin", admin))
	return logged(mux)
}

type queue struct{}

func (queue) Handle(topic string, run func()) {}

func listen(q queue) { q.Handle("books", func() {}) }
