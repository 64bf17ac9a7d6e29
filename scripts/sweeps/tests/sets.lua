local EXAMPLE = "2 2 3 4 5 5 6"

local function rolled(faces, acuity, focus)
  local count = select(2, string.gsub(faces, "%d", ""))
  local result = test.run("sets", { sweeps = count, acuity = acuity, focus = focus }, { dice = faces }).result
  return { result.sizes, result.scrap }
end

return {
  ["T-39 matching faces make sets, and the rest is scrap"] = function()
    test.equal(rolled(EXAMPLE, 0, 0), { { 2, 2 }, 3 })
  end,

  ["T-40 the same roll with Aptitudes"] = function()
    test.equal(rolled(EXAMPLE, 2, 1), { { 2, 2 }, 3 })
    test.equal(rolled(EXAMPLE, 2, 2), { { 3, 2 }, 2 })
    test.equal(rolled(EXAMPLE, 3, 3), { { 4, 2 }, 1 })
  end,

  ["T-41 Acuity comes before Focus"] = function()
    test.equal(rolled(EXAMPLE, 3, 2), { { 3, 2 }, 2 })
  end,

  ["SW-17 Acuity feeds the smallest set, once"] = function()
    test.equal(rolled("1 1 1 1 2 2 3 4", 5, 0), { { 4, 3 }, 1 })
  end,

  ["SW-A7 Aptitudes need scrap, and Focus needs a set"] = function()
    test.equal(rolled("1 1 2 2", 5, 5), { { 2, 2 }, 0 })
    test.equal(rolled("1 2 3", 0, 5), { {}, 3 })
    test.equal(rolled("4", 5, 5), { {}, 1 })
  end,

  ["T-42 Acuity always yields a set, and no die is gained or lost"] = function()
    test.equal(test.chance("sets", { sweeps = 3 }, "action_sets=0"), 5 / 9)
    test.equal(test.chance("sets", { sweeps = 7 }, "action_sets=0"), 0)
    for sweeps = 2, 6 do
      test.equal(test.chance("sets", { sweeps = sweeps, acuity = 1 }, "action_sets=0"), 0)
    end
    test.equal(math.floor(test.mean("sets", { sweeps = 7 }, "action_sets") * 10000 + 0.5), 19812)
    test.equal(math.floor(test.mean("sets", { sweeps = 7 }, "scrap") * 10000 + 0.5), 23443)
    for seed = 1, 40 do
      local sweeps = seed % 10 + 1
      local result = test.run("sets", { sweeps = sweeps, acuity = 3, focus = 3 }, { seed = seed }).result
      local count = result.scrap
      for _, size in ipairs(result.sizes) do
        count = count + size
      end
      test.equal(count, sweeps)
    end
  end,
}
