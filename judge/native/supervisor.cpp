// One loop waits for whichever comes first: output to drain, a process that ended, the judge
// hanging up, or the next look at the clocks.
//
// - Time and memory are polled, because the kernel's own limits mislead: RLIMIT_CPU counts whole
//   seconds per process, and RLIMIT_AS turns "too much memory" into a crash.
// - The wall limit is there for programs that sleep or wait. Time spent waiting for a processor
//   does not count towards it, so a busy machine causes no time-out.
// - A run ends when its main process does, never at end of file, since a leftover child may hold
//   the pipe for ever.
// - A child inherits its parent's peak memory, so this process never holds test data.
#include "supervisor.hpp"

#include <poll.h>
#include <sys/signalfd.h>

#include <csignal>

#include "channel.hpp"
#include "process_tree.hpp"

namespace kata {
namespace {

constexpr std::int64_t sample_interval_us = 10'000;
// A look at a compiler's several processes is dear, and its limits are far off.
constexpr std::int64_t tool_sample_interval_us = 50'000;
// A program that seems to have passed its memory limit should not end before that is certain.
constexpr std::int64_t second_look_us = 2'000;
constexpr std::size_t kept_stderr_bytes = 1 << 16;
// However busy the machine, a run ends after this many times its wall limit.
constexpr int most_wall_limits = 10;

std::int64_t now_us() {
    return microseconds(CLOCK_MONOTONIC);
}

class Pipe {
public:
    Pipe() {
        std::array<int, 2> ends{};
        check(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
        read_end = Fd(ends[0]);
        write_end = Fd(ends[1]);
        fcntl(read_end.get(), F_SETFL, O_NONBLOCK);
        fcntl(read_end.get(), F_SETPIPE_SZ, capacity);
    }

    // Takes about one pipeful at most, so that a flood cannot keep the caller from its clocks.
    template <typename Consumer>
    std::int64_t drain(Consumer consume) const {
        static std::array<char, 1 << 16> buffer;
        std::int64_t total = 0;
        while (total < capacity) {
            const ssize_t size = read(read_end.get(), buffer.data(), buffer.size());
            if (size <= 0) break;
            consume(std::string_view(buffer.data(), size));
            total += size;
        }
        return total;
    }

    Fd read_end;
    Fd write_end;  // stays open here, so the read end never reports a hang-up

private:
    static constexpr int capacity = 1 << 20;
};

int child_signals() {
    static const Fd signals = [] {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, SIGCHLD);
        return Fd(check(signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC), "signalfd"));
    }();
    return signals.get();
}

class Supervision {
public:
    Supervision(Sandbox& sandbox, Job job)
        : job_(std::move(job)),
          interval_us_(sandbox.runs_tools() ? tool_sample_interval_us : sample_interval_us),
          started_(start(sandbox)),
          tree_(started_.pid, hidden_memory(sandbox)) {}

    Facts run() {
        while (!tree_.main_status && facts_.stopped_for.empty()) wait_and_look();
        facts_.ended_us = now_us();
        facts_.wall_us = facts_.ended_us - start_us_;
        tree_.kill_all();
        drain();
        facts_.status = tree_.main_status.value_or(0);
        facts_.cpu_us = tree_.cpu_us;
        facts_.memory_kib = tree_.peak_kib;
        return facts_;
    }

private:
    Started start(Sandbox& sandbox) {
        auto& streams = job_.launch.streams;
        if (streams[1] < 0) streams[1] = stdout_.write_end.get();
        if (streams[2] < 0) {
            streams[2] = job_.stderr_joins_stdout ? streams[1] : stderr_.write_end.get();
        }
        return sandbox.start(job_.launch);
    }

    std::optional<HiddenMemory> hidden_memory(const Sandbox& sandbox) const {
        if (sandbox.runs_tools()) return std::nullopt;
        // An input and an output that are files cost no more than they would as streams.
        return HiddenMemory(job_.launch.streams, job_.placed_bytes + job_.launch.file_bytes);
    }

    void wait_and_look() {
        std::array<pollfd, 5> events = {{{channel_fd, POLLRDHUP, 0},
                                         {child_signals(), POLLIN, 0},
                                         {started_.task_gate.get(), POLLIN, 0},
                                         {stdout_.read_end.get(), POLLIN, 0},
                                         {stderr_.read_end.get(), POLLIN, 0}}};
        // Waking us for every short write would cost the program CPU time. So after a trickle the
        // pipes are left to fill for a millisecond.
        const int timeout_ms = static_cast<int>((next_sample_us_ - now_us()) / 1000 + 1);
        poll(events.data(), resting_ ? 3 : events.size(), resting_ ? 1 : std::max(timeout_ms, 0));

        if (events[0].revents != 0) facts_.stopped_for = "hangup";
        if (events[1].revents != 0) {
            signalfd_siginfo signal{};
            check(read(child_signals(), &signal, sizeof signal), "signalfd");
            tree_.reap();
            if (tree_.main_status) return;
        }
        if ((events[2].revents & POLLIN) != 0) {
            answer_task_request(started_.task_gate.get(), count_tasks() < job_.launch.tasks);
        }
        const std::int64_t drained = drain();
        resting_ = drained > 0 && drained < trickle_bytes;
        if (now_us() < next_sample_us_) return;
        check_limits();
        pass_on_end_of_file();
    }

    // Our copy of a stdout that the judge gave keeps its reader from seeing the end of file before
    // we have noted the program's end. A program that closes it and then waits is not about to end.
    void pass_on_end_of_file() {
        const int output = job_.launch.streams[1];
        if (output == stdout_.write_end.get() || !waits_with_stdout_closed(started_.pid, output)) {
            return;
        }
        // The request closes this number later, so it has to stay open on something.
        job_.launch.streams[1] = stdout_.write_end.get();
        check(dup3(stdout_.write_end.get(), output, O_CLOEXEC), "cannot close the output");
    }

    std::int64_t drain() {
        const std::int64_t output = stdout_.drain([&](std::string_view bytes) {
            facts_.output_bytes += static_cast<std::int64_t>(bytes.size());
            if (facts_.output_bytes > job_.output_bytes) {
                facts_.stopped_for = "output";
            } else if (job_.sink >= 0) {
                const std::int64_t before_us = now_us();
                write_all(job_.sink, bytes, "cannot store the output");
                writing_us_ += now_us() - before_us;
            }
        });
        return output + stderr_.drain([&](std::string_view bytes) {
            std::string& tail = facts_.stderr_tail;
            const std::size_t room = kept_stderr_bytes - bytes.size();
            if (tail.size() > room) tail.erase(0, tail.size() - room);
            tail += bytes;
        });
    }

    void check_limits() {
        tree_.sample();
        if (!starved_before_us_) starved_before_us_ = own_starved_us();
        const std::int64_t elapsed_us = now_us() - start_us_;
        const auto excused_us = [&] {
            return tree_.starved_us + writing_us_ + own_starved_us() - *starved_before_us_;
        };
        if (tree_.peak_kib > job_.memory_kib) {
            facts_.stopped_for = "memory";
            facts_.stack_kib = stack_kib(started_.pid);
        } else if (tree_.cpu_us > job_.launch.cpu_us) {
            facts_.stopped_for = "cpu";
        } else if (tree_.tasks > job_.launch.tasks) {
            facts_.stopped_for = "tasks";
        } else if (elapsed_us > job_.wall_us && (elapsed_us - excused_us() > job_.wall_us ||
                                                 elapsed_us > most_wall_limits * job_.wall_us)) {
            facts_.stopped_for = "wall";
        }
        next_sample_us_ =
            now_us() + (tree_.latest_kib > job_.memory_kib ? second_look_us : interval_us_);
    }

    static constexpr std::int64_t trickle_bytes = 1 << 15;

    Job job_;
    std::int64_t interval_us_;
    Pipe stdout_;
    Pipe stderr_;
    std::int64_t start_us_ = now_us();
    Started started_;
    ProcessTree tree_;
    Facts facts_;
    std::int64_t next_sample_us_ = start_us_ + interval_us_;
    std::int64_t writing_us_ = 0;
    std::optional<std::int64_t> starved_before_us_;
    bool resting_ = true;
};

}  // namespace

Facts supervise(Sandbox& sandbox, Job job) {
    return Supervision(sandbox, std::move(job)).run();
}

}  // namespace kata
