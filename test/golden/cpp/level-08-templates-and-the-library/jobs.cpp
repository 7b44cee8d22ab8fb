#include <map>
#include <memory>
#include <string>
#include <vector>

struct Job {
    int run() { return 1; }
    int get() { return 2; }
    int size() { return 3; }
};

struct Task {
    int run() { return 4; }
};

template <class T>
struct Box {
    T item;
    T &open();
};

template <class T>
T &Box<T>::open() { return item; }

template <class T>
T make() { return T(); }

int use(std::vector<Job> &jobs, std::map<std::string, Task *> &tasks, Box<Task> box) {
    auto owned = std::make_unique<Job>();
    owned.get();
    owned->get();
    jobs.size();
    jobs[0].size();
    for (auto &job : jobs) job.run();
    tasks.find("a")->second->run();
    auto twice = [&](Task task) { return task.run() * 2; };
    make<Job>().run();
    return twice(box.open());
}
