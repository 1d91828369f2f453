// kata-runner: one small, long-lived process for each worker of the judge.
//
// The first request sets the policy. The others run a program on one input or on a series of small
// ones, compare two files or survey one.
// Files arrive as descriptors, so the runner can live inside the jail together with the programs it
// starts, and a case costs one vfork and one exec. The runner ends, and takes its programs with it,
// when the judge hangs up, which even a judge killed by SIGKILL does.
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <exception>

#include "channel.hpp"
#include "comparer.hpp"
#include "scratch.hpp"
#include "supervisor.hpp"

namespace kata {
namespace {

constexpr std::size_t read_buffer_bytes = 1 << 15;

Policy policy_from(const Request& request) {
    const std::string name = request.text("tier");
    Tier tier = Tier::namespaces;
    if (name == "landlock") tier = Tier::landlock;
    if (name == "limits") tier = Tier::limits;
    const std::vector<std::string> hidden = request.all("hidden");
    const std::vector<std::string> writable = request.all("writable");
    return {.tier = tier,
            .scratch = request.text("scratch"),
            .readable = request.all("readable"),
            .hidden = {hidden.begin(), hidden.end()},
            .passed = request.all("passed"),
            .writable = {writable.begin(), writable.end()},
            .runs_tools = request.has("runs_tools")};
}

Job job_from(const Request& request) {
    return {.launch = {.arguments = request.all("argument"),
                       .environment = request.all("environment"),
                       .folder = request.text("folder"),
                       .streams = {request.fd("stdin"), request.fd("stdout"), request.fd("stderr")},
                       .cpu_us = request.integer("cpu_us"),
                       .stack_bytes = request.integer("stack_bytes"),
                       .file_bytes = request.integer("file_bytes"),
                       .tasks = request.integer("tasks"),
                       .survives_broken_pipe = request.has("survives_broken_pipe")},
            .sink = request.fd("sink"),
            .stderr_joins_stdout = request.has("stderr_joins_stdout"),
            .wall_us = request.integer("wall_us"),
            .memory_kib = request.integer("memory_kib"),
            .output_bytes = request.integer("output_bytes")};
}

// A descriptor named "./NAME" is a file that the program should find in its folder.
void place_files(Sandbox& sandbox, const Request& request, Job& job) {
    std::vector<std::string> names = request.all("fd");
    std::erase_if(names, [](const std::string& name) { return !name.starts_with("./"); });
    for (const std::string& name : names) {
        struct stat status{};
        check(fstat(request.fd(name), &status), name);
        job.placed_bytes += status.st_size;
    }
    sandbox.reserve_scratch(job.placed_bytes + job.launch.file_bytes);
    for (const std::string& name : names) copy_into_scratch(request.fd(name), name);
}

Reply reply_with(const Facts& facts) {
    Reply reply;
    reply.add("exit_code", WIFEXITED(facts.status) ? WEXITSTATUS(facts.status) : 0)
        .add("signal", WIFSIGNALED(facts.status) ? WTERMSIG(facts.status) : 0)
        .add("stopped_for", facts.stopped_for)
        .add("cpu_us", facts.cpu_us)
        .add("wall_us", facts.wall_us)
        .add("ended_us", facts.ended_us)
        .add("memory_kib", facts.memory_kib)
        .add("stack_kib", facts.stack_kib)
        .add("output_bytes", facts.output_bytes);
    return reply;
}

void serve_run(Sandbox& sandbox, const Request& request) {
    Job job = job_from(request);
    place_files(sandbox, request, job);
    const Facts facts = supervise(sandbox, job);
    Reply reply = reply_with(facts);
    if (request.has("collect")) {
        reply.add("collected_bytes", copy_from_scratch(request.text("collect"),
                                                       request.fd("collect"), job.output_bytes));
    }
    for (const std::string& name : request.all("report")) {
        copy_from_scratch(name, request.fd(name), job.output_bytes);
    }
    empty_scratch();
    reply.send(facts.stderr_tail);
}

// Only the judge can tell whether to go on after anything but a quick, clean and quiet run.
bool ends_series(const Facts& facts) {
    constexpr std::int64_t quick_cpu_us = 10'000;
    constexpr std::int64_t quick_wall_us = 100'000;  // with room for a busy machine
    constexpr std::int64_t little_output_bytes = 1 << 14;
    return facts.status != 0 || !facts.stopped_for.empty() || !facts.stderr_tail.empty() ||
           facts.cpu_us > quick_cpu_us || facts.wall_us > quick_wall_us ||
           facts.output_bytes > little_output_bytes;
}

void serve_series(Sandbox& sandbox, const Request& request) {
    Job job = job_from(request);
    std::vector<Reply> runs;
    Facts facts;
    for (const std::string& most_output : request.all("most_output")) {
        job.launch.streams[0] = request.fd("input" + std::to_string(runs.size()));
        job.output_bytes = std::stoll(most_output);
        job.launch.file_bytes = job.output_bytes + 1;
        sandbox.reserve_scratch(job.launch.file_bytes);
        facts = supervise(sandbox, job);
        empty_scratch();
        runs.push_back(reply_with(facts));
        if (ends_series(facts)) break;
    }
    Reply().add("runs", runs).send(facts.stderr_tail);
}

void serve_compare(const Request& request) {
    Rule rule{.ignore_case = request.has("ignore_case"),
              .absolute_tolerance = request.real("absolute_tolerance", -1),
              .relative_tolerance = request.real("relative_tolerance", -1),
              .tolerant_integers = request.has("tolerant_integers")};
    for (const auto& [name, spacing] : {std::pair{"ignored", Spacing::ignored},
                                        {"exact", Spacing::exact},
                                        {"strict", Spacing::strict},
                                        {"trimmed", Spacing::trimmed},
                                        {"words", Spacing::words},
                                        {"diff", Spacing::diff}}) {
        if (request.text("spacing") == name) rule.spacing = spacing;
    }
    Cursor output(request.fd("output"), read_buffer_bytes);
    Cursor answer(request.fd("answer"), read_buffer_bytes);
    Reply reply;
    if (const auto difference = compare(output, answer, rule)) {
        reply.add("layout_only", difference->layout_only ? 1 : 0);
        for (const auto& [side, position] :
             {std::pair<std::string, Position>{"output", difference->output},
              {"answer", difference->answer}}) {
            reply.add(side + "_offset", position.offset)
                .add(side + "_line", position.line)
                .add(side + "_line_start", position.line_start);
        }
    }
    reply.send();
}

void serve_survey(const Request& request) {
    Cursor file(request.fd("file"), read_buffer_bytes);
    file.move_to({.offset = request.integer("offset")});
    const Survey result = survey(file);
    Reply().add("lines", result.lines).add("digest", std::to_string(result.digest)).send();
}

void send_error(const std::exception& error) {
    Reply().add("error", 1).send(error.what());
}

void serve(Sandbox& sandbox) {
    while (const auto request = Request::receive()) {
        try {
            const std::string action = request->text("action");
            if (action == "run") serve_run(sandbox, *request);
            if (action == "series") serve_series(sandbox, *request);
            if (action == "compare") serve_compare(*request);
            if (action == "survey") serve_survey(*request);
        } catch (const std::exception& error) {
            empty_scratch();
            send_error(error);
        }
    }
}

// Only the hang-up ends the runner, since dying any other way could leave a program behind.
void set_up_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ})
        std::signal(number, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_SETMASK, &children, nullptr);
}

}  // namespace
}  // namespace kata

int main() {
    kata::set_up_signals();
    const auto first = kata::Request::receive();
    if (!first) {
        std::fputs("kata-runner is started by the kata command\n", stderr);
        return 2;
    }
    try {
        kata::Sandbox sandbox(kata::policy_from(*first));
        kata::Reply().send();
        kata::serve(sandbox);
    } catch (const std::exception& error) {
        kata::send_error(error);
        return 1;
    }
}
