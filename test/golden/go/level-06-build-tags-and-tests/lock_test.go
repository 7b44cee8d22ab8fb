package lock_test

import (
	"testing"

	"example.com/lock"
)

func setup() {}

func Acquire() {}

func TestAcquire(t *testing.T) {
	setup()
	Acquire()
	lock.Reset()
	t.Run("twice", func(t *testing.T) { lock.Acquire() })
}
