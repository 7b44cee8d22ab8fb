package token

type Token struct{}

func (Token) Verify() {}
