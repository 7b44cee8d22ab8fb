package cache

type Cache struct{}

func (*Cache) Lock()              {}
func (*Cache) Close() error       { return nil }
func (*Cache) Get(string) string  { return "" }
func (*Cache) Error() string      { return "" }
func (*Cache) WriteString(string) {}
func (*Cache) Hostname() string   { return "" }

func Join() {}
