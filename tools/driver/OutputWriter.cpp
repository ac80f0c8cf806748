#include "tools/driver/OutputWriter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>
#include <set>

namespace tspec {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

/// Not JSON, since Botium loads every JSON file that it finds.
constexpr const char *ListName = ".tspecc-files";
constexpr StringRef ListHeading =
    "# format 1: the files here that tspecc wrote, and may overwrite or remove";

std::optional<std::string> contentOf(const fs::path &path) {
  auto buffer = fs::is_regular_file(path) ? llvm::MemoryBuffer::getFile(path.string())
                                          : std::error_code(1, std::generic_category());
  return buffer ? std::optional((*buffer)->getBuffer().str()) : std::nullopt;
}

/// Whether a link or ".." on the way could lead out of the folder.
bool staysInside(const fs::path &folder, const fs::path &relative) {
  fs::path walked = folder;
  return relative.is_relative() && llvm::none_of(relative.parent_path(), [&](const fs::path &part) {
           return part == ".." || fs::is_symlink(walked /= part);
         });
}

Names readList(const fs::path &folder) {
  Names names;
  std::string text = contentOf(folder / ListName).value_or("");
  for (StringRef line : llvm::split(text, '\n'))
    if (line = line.rtrim('\r');
        !line.empty() && !line.starts_with("#") && staysInside(folder, line.str()))
      names.insert(line.str());
  return names;
}

std::string spellList(const Names &names) {
  return ListHeading.str() + "\n" + llvm::join(names, "\n") + "\n";
}

class Transaction {
public:
  Transaction(fs::path directory, Diagnostics &diagnostics)
      : directory(std::move(directory)), diagnostics(diagnostics) {}
  ~Transaction() {
    std::error_code ignored;
    if (!staging.empty())
      fs::remove_all(staging, ignored);
  }

  bool prepare(const std::string &target, const OutputFiles &files) {
    fs::path folder = directory / target;
    Names owned = readList(folder), current;
    for (const auto &[name, text] : files) {
      fs::path path = folder / name;
      current.insert(name);
      if (contentOf(path) == text)
        continue;
      if ((fs::exists(fs::symlink_status(path)) && !owned.contains(name)) ||
          fs::is_directory(path) || !staysInside(folder, name)) {
        diagnostics.report(Diag::CannotWrite, {},
                           "'{}' is in the way, and tspecc did not write it; move it, or choose "
                           "another folder with -o",
                           path.string());
        return false;
      }
      stage(path, text, changes);
    }
    for (const std::string &name : owned)
      if (!current.contains(name) && !fs::is_directory(folder / name))
        removals.emplace_back(folder, name);
    // Should the run be cut short, both the old files and the new are known to be ours.
    if (owned != current) {
      owned.insert(current.begin(), current.end());
      stage(folder / ListName, spellList(owned), firstLists);
      stage(folder / ListName, spellList(current), lastLists);
    }
    return true;
  }

  void commit() {
    for (const auto &[from, to] : llvm::concat<Move>(firstLists, changes))
      fs::create_directories(to.parent_path());
    for (const auto &[from, to] : llvm::concat<Move>(firstLists, changes))
      fs::rename(from, to);
    for (const auto &[folder, name] : removals) {
      fs::remove(folder / name);
      for (fs::path parent = name.parent_path();
           !parent.empty() && fs::exists(folder / parent) && fs::is_empty(folder / parent);
           parent = parent.parent_path())
        fs::remove(folder / parent);
    }
    for (const auto &[from, to] : lastLists)
      fs::rename(from, to);
  }

private:
  using Move = std::pair<fs::path, fs::path>;

  void stage(const fs::path &destination, StringRef text, std::vector<Move> &moves) {
    if (staging.empty()) {
      fs::create_directories(directory);
      llvm::SmallString<128> made;
      if (std::error_code error = llvm::sys::fs::createUniqueDirectory(
              fs::absolute(directory / ".tspecc-staging").string(), made))
        throw fs::filesystem_error("", directory, error);
      staging = made.str().str();
    }
    fs::path staged = staging / std::to_string(++stagedCount);
    std::error_code error;
    llvm::raw_fd_ostream out(staged.string(), error);
    if (!error) {
      out << text;
      out.close();
      error = out.error();
      out.clear_error();
    }
    if (error)
      throw fs::filesystem_error("", destination, error);
    moves.emplace_back(staged, destination);
  }

  fs::path directory, staging;
  Diagnostics &diagnostics;
  size_t stagedCount = 0;
  std::vector<Move> firstLists, changes, lastLists;
  std::vector<std::pair<fs::path, fs::path>> removals;
};

} // namespace

bool writeOutputs(StringRef directory, const std::map<std::string, OutputFiles> &outputs,
                  Diagnostics &diagnostics) {
  try {
    Transaction transaction(directory.str(), diagnostics);
    for (const auto &[target, files] : outputs)
      if (!transaction.prepare(target, files))
        return false;
    transaction.commit();
    return true;
  } catch (const fs::filesystem_error &error) {
    diagnostics.report(Diag::CannotWrite, {}, "cannot write '{}': {}",
                       (error.path2().empty() ? error.path1() : error.path2()).string(),
                       error.code().message());
    return false;
  }
}

} // namespace tspec
