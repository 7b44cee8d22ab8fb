//go:build !windows

package lock

func lockFile() { retry() }

func retry() {}
