package driver

func Given() {}
