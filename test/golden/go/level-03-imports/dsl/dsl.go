package dsl

func Given() {}
