-- The SRD's table of travel times, by km, at 1 G to 6 G.
local PRINTED = {
  [1000] = { "10m 32s", "7m 27s", "6m 5s", "5m 16s", "4m 43s", "4m 18s" },
  [10000] = { "33m 20s", "23m 34s", "19m 15s", "16m 40s", "14m 54s", "13m 36s" },
  [100000] = { "1h 45m", "1h 15m", "1h 1m", "52m 42s", "47m 8s", "43m 2s" },
  [160000] = { "2h 13m", "1h 34m", "1h 17m", "1h 7m", "59m 38s", "54m 26s" },
  [320000] = { "3h 9m", "2h 13m", "1h 49m", "1h 34m", "1h 24m", "1h 17m" },
  [480000] = { "3h 51m", "2h 43m", "2h 13m", "1h 55m", "1h 43m", "1h 34m" },
  [640000] = { "4h 27m", "3h 9m", "2h 34m", "2h 13m", "1h 59m", "1h 49m" },
  [800000] = { "4h 58m", "3h 31m", "2h 52m", "2h 29m", "2h 13m", "2h 2m" },
  [960000] = { "5h 27m", "3h 51m", "3h 9m", "2h 43m", "2h 26m", "2h 13m" },
  [1000000] = { "5h 33m", "3h 56m", "3h 12m", "2h 47m", "2h 29m", "2h 16m" },
  [1120000] = { "5h 53m", "4h 9m", "3h 24m", "2h 56m", "2h 38m", "2h 24m" },
  [1280000] = { "6h 17m", "4h 27m", "3h 38m", "3h 9m", "2h 49m", "2h 34m" },
  [1440000] = { "6h 40m", "4h 43m", "3h 51m", "3h 20m", "2h 59m", "2h 43m" },
  [1600000] = { "7h 2m", "4h 58m", "4h 3m", "3h 31m", "3h 9m", "2h 52m" },
  [5000000] = { "12h 25m", "8h 47m", "7h 10m", "6h 13m", "5h 33m", "5h 4m" },
  [10000000] = { "17h 34m", "12h 25m", "10h 9m", "8h 47m", "7h 51m", "7h 10m" },
  [45000000] = { "1d 13h", "1d 2h", "21h 31m", "18h 38m", "16h 40m", "15h 13m" },
  [100000000] = { "2d 8h", "1d 15h", "1d 8h", "1d 4h", "1d 1h", "22h 41m" },
  [255000000] = { "3d 17h", "2d 15h", "2d 3h", "1d 20h", "1d 16h", "1d 12h" },
  [600000000] = { "5d 16h", "4d 0h", "3d 7h", "2d 20h", "2d 13h", "2d 8h" },
  [900000000] = { "6d 23h", "4d 22h", "4d 0h", "3d 11h", "3d 3h", "2d 20h" },
  [1000000000] = { "7d 8h", "5d 4h", "4d 5h", "3d 16h", "3d 7h", "3d 0h" },
}

return {
  ["T-1 all 132 cells of the table"] = function()
    local cells = 0
    for km, row in pairs(PRINTED) do
      for thrust, printed in ipairs(row) do
        test.equal(test.run("crossing", { km = km, thrust = thrust }).result.rounded, printed)
        cells = cells + 1
      end
    end
    test.equal(cells, 132)
  end,

  ["T-1 four times the thrust halves the time"] = function()
    test.equal(test.run("crossing", { distance = "orbit", thrust = 1 }).elapsed, 2000)
    test.equal(test.run("crossing", { distance = "orbit", thrust = 4 }).elapsed, 1000)
  end,

  ["T-2 jump limits, and a week's flight"] = function()
    for size, printed in pairs({ ["0"] = "1h 34m", ["1"] = "2h 13m", A = "7h 2m" }) do
      test.equal(test.run("crossing", { distance = "size " .. size .. " limit" }).result.rounded, printed)
    end
    test.equal(test.run("crossing", { km = 914457600 }).result.seconds, 7 * 86400)
  end,
}
