package auth

func Verify() {}
