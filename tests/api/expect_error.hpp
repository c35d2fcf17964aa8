#pragma once

#include <gtest/gtest.h>

#include <gridcast/gridcast.hpp>

template <class Work>
std::string errorOf(Work work) {
  try {
    static_cast<void>(work());
  } catch (const gridcast::Error& error) {
    return error.what();
  }
  return "no error";
}

#define EXPECT_ERROR(call, words) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, errorOf([&] { return call; }))
