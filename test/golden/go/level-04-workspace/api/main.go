package main

import (
	local "example.com/api/auth"
	"example.com/auth"
	"example.com/auth/token"
)

func main() {
	auth.Verify().Verify()
	local.Verify()
	token.Token{}.Verify()
}
