// The build runs this to write the C++ peer of the kits.

#include <cstdio>
#include <fstream>

#include "levels/kit_code.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("Usage: levelwire_bench_generate OUTPUT.cpp\n", stderr);
        return 2;
    }
    std::ofstream file(argv[1]);
    file << lw::bench::kits_in_cpp(lw::bench::random_kits(lw::bench::most_kits));
    file.close();
    if (!file) std::perror(argv[1]);
    return file ? 0 : 1;
}
