// A pool of threads, where an engine would use its job system. Kineo starts no threads; the host
// spreads the work.

#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

class Workers {
public:
    /// `job` is given the number of the thread that runs it.
    Workers(size_t count, std::function<void(size_t)> job) : work(std::move(job)) {
        for (size_t index = 0; index < count; index++)
            threads.emplace_back([this, index] { serve(index); });
    }

    ~Workers() {
        std::unique_lock<std::mutex> lock(mutex);
        stopping = true;
        lock.unlock();
        changed.notify_all();
        for (std::thread &thread : threads) thread.join();
    }

    /// Runs the job once on every thread, and waits for them all.
    void run() {
        std::unique_lock<std::mutex> lock(mutex);
        round++;
        busy = threads.size();
        changed.notify_all();
        changed.wait(lock, [&] { return busy == 0; });
    }

private:
    void serve(size_t index) {
        std::unique_lock<std::mutex> lock(mutex);
        for (size_t done = 0;; done++) {
            changed.wait(lock, [&] { return stopping || round > done; });
            if (stopping) return;
            lock.unlock();
            work(index);
            lock.lock();
            if (--busy == 0) changed.notify_all();
        }
    }

    std::function<void(size_t)> work;
    std::mutex mutex;
    std::condition_variable changed;
    size_t round = 0, busy = 0;
    bool stopping = false;
    std::vector<std::thread> threads;
};
