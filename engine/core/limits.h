#pragma once

#include <cstdint>

/// The most that vkdyno accepts of each thing, whatever the device. docs/workloads.md lists them for users.
namespace vkdyno::limits {

inline constexpr std::uint64_t textBytes = 16ULL << 20;
inline constexpr std::uint64_t moduleBytes = 64ULL << 20;
inline constexpr std::uint64_t dataBytes = 16ULL << 30;
inline constexpr std::size_t includeDepth = 64;
inline constexpr std::size_t problems = 10'000;
inline constexpr std::size_t parameters = 64;
inline constexpr std::size_t dispatches = 100'000;
inline constexpr std::size_t descriptorsInArray = 4096;
/// Scalars that a block may hold outside its last array, and in one element of that array.
inline constexpr std::size_t scalarsInStruct = 1 << 22;
/// Combinations that an exhaustive search lists.
inline constexpr std::uint64_t combinations = 10'000'000;

} // namespace vkdyno::limits
