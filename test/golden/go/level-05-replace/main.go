package main

import (
	ours "example.com/app/units"
	"example.com/units"
	"example.com/units/metric"
)

func main() {
	units.Convert()
	metric.Convert()
	ours.Convert()
}
