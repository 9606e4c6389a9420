/** A module that is mostly metadata: the standard containers, instantiated for many types, with `-g`. */
import { writeFileSync } from 'node:fs';
import { cached } from '../../cache.mjs';
import { compile, optimizableO0 } from '../../llvm/clang.mjs';

const recordCount = 36;

const record = (n) => `
struct Record${n} { int key; double weights[${n + 1}]; std::string label; };
struct Index${n} {
  std::vector<Record${n}> all;
  std::map<int, Record${n}> byKey;
  std::unordered_map<std::string, std::shared_ptr<Record${n}>> byLabel;
  std::deque<Record${n}> recent;
};
std::size_t add${n}(Index${n} &index, const Record${n} &record) {
  index.all.push_back(record);
  return index.byKey.count(record.key) + index.byLabel.size() + index.recent.size();
}`;

export async function cppWithDebugInfo() {
  const headers = ['deque', 'map', 'memory', 'string', 'unordered_map', 'vector'].map((name) => `#include <${name}>`);
  const program = [...headers, ...Array.from({ length: recordCount }, (_, n) => record(n))].join('\n');
  const source = await cached('bench/containers.cpp', program, (path) => writeFileSync(path, program));
  return compile(22, source, ['-std=c++17', '-g', '-fstandalone-debug', ...optimizableO0]);
}
