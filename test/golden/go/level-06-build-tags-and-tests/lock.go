package lock

func Acquire() { lockFile() }
