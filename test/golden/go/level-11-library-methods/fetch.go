package cache

import (
	"net/http"
	"strings"
	"sync"
)

type Fetcher struct {
	sync.Mutex
	cache *Cache
}

func (f *Fetcher) Fetch(url string) string {
	f.Lock()
	f.cache.Lock()
	response, err := http.Get(url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	var out strings.Builder
	out.WriteString(response.Header.Get("ETag"))
	out.WriteString(response.Request.URL.Hostname())
	return f.cache.Get(strings.Join(nil, ""))
}
