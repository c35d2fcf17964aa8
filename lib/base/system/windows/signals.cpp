#include <atomic>

#include "base/system/windows/api.hpp"

namespace gridcast::internal::native {
namespace {

std::atomic<void (*)(int)> pendingNote;

/// Windows calls it on a thread of its own.
BOOL WINAPI onConsoleEvent(DWORD event) {
  const auto note = pendingNote.exchange(nullptr);
  if (note == nullptr) return FALSE;
  note(1);
  // When its console closes, the program is ended as soon as this returns, or else in five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void catchInterrupts(void (*note)(int)) {
  pendingNote = note;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void endByInterrupt(int /*number*/) { ExitProcess(STATUS_CONTROL_C_EXIT); }

}  // namespace gridcast::internal::native
