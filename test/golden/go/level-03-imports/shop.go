package shop

func New() {}
