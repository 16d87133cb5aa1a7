# Makes tables of the lines that bench_ranks has printed on one rank, on two, and on two lopsided ones.
function ms(seconds) { return sprintf(seconds < 0.01 ? "%.1f ms" : "%.0f ms", 1000 * seconds) }
function size(bytes) { return bytes < 1e6 ? sprintf("%.1f kB", bytes / 1e3) : sprintf("%.1f MB", bytes / 1e6) }

BEGIN {
  latency = 2e-6
  bandwidth = 1e10
  rounds = 6 # log2(64)
  times = "| fit | design | 1 rank | 2 ranks | speed-up | memory, 1 rank | memory, each of 2 |\n|---|---|---|---|---|---|---|"
  sums = "| fit | methods | iterations | long sums | short sums | bytes | bytes in all |\n|---|---|---|---|---|---|---|"
  model = "| fit | D | S | network, modelled | 64 ranks, modelled | 64 times the rows, modelled |\n|---|---|---|---|---|---|"
}
FNR == 1 { ++file }
{
  name = $1; shape = $2; methods = $3 == "" ? "-" : $3; objective = $4
  seconds = $5; megabytes = $6; most = $7; least = $8
  iterations = $9; all_short = $10; all_long = $11; all_bytes = $12; short = $13; long = $14; bytes = $15
}
file == 1 { objectives[FNR] = objective; alone[FNR] = seconds; memory[FNR] = megabytes }
(objective / objectives[FNR] - 1) ^ 2 > 1e-12 { print "The objectives differ: " name > "/dev/stderr"; exit 1 }
file == 2 {
  times = times sprintf("\n| %s | %s | %s | %s | %.2f | %.0f MB | %.0f MB |", name, shape, ms(alone[FNR]), ms(seconds),
                        alone[FNR] / seconds, memory[FNR], megabytes)
  sums = sums sprintf("\n| %s | %s | %d | %d | %d | %s | %s |", name, methods, iterations, long, short, size(bytes),
                      size(all_bytes))
}
file == 3 {
  network = (all_short + 2 * all_long) * rounds * latency + 2 * all_bytes / bandwidth
  model = model sprintf("\n| %s | %s | %s | %s | %s | %s |", name, ms(most - least), ms(least), ms(network),
                        ms((most - least) / 64 + least + network), ms(most + network))
}
END { print times "\n\n" sums "\n\n" model }
