package stack

type Job struct{}

func (Job) Run() {}

type Task struct{}

func (Task) Run() {}

type Queue struct{ Stack[Task] }

func load() (Task, error) { return Task{}, nil }

func plan(Job) Task { return Task{} }

func use(jobs []Job, stack *Stack[Job], queue Queue) {
	stack.Top().Run()
	queue.Top().Run()
	New[Task]().Top().Run()
	New(Job{}).Top().Run()
	First(jobs).Run()
	Must(load()).Run()
	Map(jobs, plan)[0].Run()
	RunAll[Job](jobs)
}

func shadowed[Job Runner](job Job) { job.Run() }
