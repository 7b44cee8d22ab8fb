package stack

type Stack[T any] struct{ items []T }

func New[T any](items ...T) *Stack[T] { return &Stack[T]{items} }

func (s *Stack[E]) Top() E { return s.items[0] }

func First[T any](items []T) T { return items[0] }

func Must[T any](value T, err error) T { return value }

func Map[A, B any](items []A, f func(A) B) []B { return nil }

type Runner interface{ Run() }

func RunAll[R Runner](runners []R) { runners[0].Run() }
