package shop

import (
	"net/http/httptest"
	"testing"
)

func TestList(t *testing.T) { httptest.NewRequest("GET", "/books", nil) }

func TestStats(t *testing.T) { httptest.NewRequest("GET", "/admin/books", nil) }
