package store

type Reader interface {
	Read(key string) []byte
}

type Store interface {
	Reader
	Flush() error
}

type Base struct{}

func (*Base) Flush() error { return nil }

func (*Base) Log() {}

type sealed interface{ seal() }

func (*Base) seal() {}
