package lock

func Reset() { setup() }

func setup() {}
