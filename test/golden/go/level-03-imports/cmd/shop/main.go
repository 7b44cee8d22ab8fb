package main

import (
	"errors"

	"example.com/shop/v2"
	_ "example.com/shop/v2/driver"
	. "example.com/shop/v2/dsl"
	"example.com/shop/v2/go-money"
	failures "example.com/shop/v2/internal/errors"
)

func main() {
	shop.New()
	_ = errors.New("standard")
	_ = failures.New("ours")
	Given()
	money := money.New()
	money.New()
}
