package config

type Level int

const (
	Debug Level = iota
	Info
)

func (l Level) Name() string { return names[l] }

const Slots = 2

var names = [Slots]string{Debug: "debug", Info: "info"}

type Options struct {
	Level Level
	Debug bool
}
