package auth

import "example.com/auth/token"

func Verify() token.Token { return token.Token{} }
