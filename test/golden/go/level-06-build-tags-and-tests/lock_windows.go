package lock

func lockFile() { retry() }

func retry() {}
