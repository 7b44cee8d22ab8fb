package shop

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestDelete(t *testing.T) {
	httptest.NewRequest(http.MethodDelete, "/books/3", nil)
}

func TestStats(t *testing.T) {
	server := httptest.NewServer(new(Server).Handler())
	http.Get(server.URL + "/admin/stats")
}
