package shop

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

func list(w http.ResponseWriter, r *http.Request) { r.Header.Get("/books") }

func remove(http.ResponseWriter, *http.Request) {}

func stats(http.ResponseWriter, *http.Request) {}

func signedIn(next http.Handler) http.Handler { return next }

func admin() chi.Router {
	r := chi.NewRouter()
	r.Use(signedIn)
	r.Get("/books", stats)
	return r
}

func Router() chi.Router {
	r := chi.NewRouter()
	r.Route("/books", func(r chi.Router) {
		r.Get("/", list)
		r.With(signedIn).Delete("/{id:[0-9]+}", remove)
	})
	r.Mount("/admin", admin())
	return r
}
