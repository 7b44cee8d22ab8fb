package shapes

const Sides = 4

const (
	Red = iota
	_
	Blue
)

var width, height int

var (
	Verbose bool
	hook    = func() {}
)

type (
	Metres float64
	Length = float64
)

type Shape interface {
	Area() float64
}

type Square struct{ Side float64 }

func (s *Square) Scale(by float64) { s.Side *= by }

func (Metres) Scale() {}

type Pair[K comparable, V any] struct{}

func (p Pair[K, V]) Scale() {}

func Scale() {
	const factor = 2
	var local int
	_ = local * factor
}

func init() {}

func init() {}
