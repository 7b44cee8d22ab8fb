package text

const limit = 10

func parse(s string) string { return s }

func render(s string) string { return s }

func min(a, b int) int { return a }

type options struct{ limit int }
