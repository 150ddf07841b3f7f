// Plugins expect to share one thread, yet a call must be able to wait, for a child's tick or for
// its turn to drive, while others go on. So each call has a stack of its own.
#pragma once

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <functional>
#include <new>
#include <vector>

namespace btnav
{

class Fiber
{
public:
  // start runs work, which must not throw, until it ends or suspends itself.
  static void start(std::function<void()> work)
  {
    if (idle_.empty()) {
      idle_.push_back(new Fiber);
    }
    Fiber * fiber = idle_.back();
    idle_.pop_back();
    fiber->work_ = std::move(work);
    fiber->resume();
  }

  // current is null on other threads.
  static Fiber * current() {return current_;}

  void suspend() {swapcontext(&context_, &main_);}

  void resume()
  {
    current_ = this;
    swapcontext(&main_, &context_);
    current_ = nullptr;
  }

private:
  static constexpr size_t stack_size = 8 << 20;

  Fiber()
  {
    void * stack = mmap(nullptr, stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED) {
      throw std::bad_alloc();
    }
    mprotect(stack, getpagesize(), PROT_NONE);  // so that an overflow is a crash
    getcontext(&context_);
    context_.uc_stack.ss_sp = stack;
    context_.uc_stack.ss_size = stack_size;
    makecontext(&context_, &Fiber::loop, 0);
  }

  static void loop()
  {
    for (Fiber * self = current_;; self->suspend()) {
      self->work_();
      idle_.push_back(self);
    }
  }

  ucontext_t context_{};
  std::function<void()> work_;

  static inline ucontext_t main_;
  static inline std::vector<Fiber *> idle_;
  static inline thread_local Fiber * current_ = nullptr;
};

}  // namespace btnav
