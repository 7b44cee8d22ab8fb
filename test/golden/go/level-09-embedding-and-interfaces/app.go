package app

import "example.com/app/store"

type Disk struct{ *store.Base }

func (d Disk) Read(key string) []byte { return nil }

// Meter has the names of a Store, but not the signatures.
type Meter struct{}

func (Meter) Read(channel int) float64 { return 0 }

func (Meter) Flush() error { return nil }

func (Meter) Log() {}

type Metered struct {
	Disk
	Meter
}

type Cached struct{ store.Reader }

func (Cached) seal() {}

// Copy has the fields of a Disk, and only the promoted methods.
type Copy Disk

func use(s store.Store, d Disk, m Metered, c Cached, other Copy) {
	s.Read("a")
	s.Flush()
	d.Flush()
	d.Base.Log()
	m.Log()
	m.Disk.Log()
	c.Read("a")
	other.Log()
}
