local function sweeps(from, inputs)
  test.run("move", { to = from })
  return test.run("jump", inputs).result.sweeps
end

-- A trip of one sweep leaves each Ghost a single scrap die.
local function travel(to)
  test.run("jump", { to = to, sweeps = 1 })
  for _ = 1, 3 do
    test.run("take_scrap")
  end
  return test.run("arrive")
end

return {
  ["T-38 the game's own trips"] = function()
    test.equal(sweeps("Earth", { to = "Luna" }), 3)
    test.equal(sweeps("Earth", { to = "Mars" }), 7)
    test.equal(sweeps("Mars", { to = "Mercury" }), 7)
    test.equal(sweeps("Venus", { to = "Jupiter" }), 9)
  end,

  ["SW-4 the highest band on the way, in either direction, and never a sum"] = function()
    test.equal(sweeps("Luna", { to = "Titan" }), 10)
    test.equal(sweeps("Pluto", { to = "Mercury" }), 12)
    test.equal(sweeps("Io", { to = "Europa" }), 3)
    test.start({ ["data.solar_system.bands.Jupiter.sweeps"] = 20 })
    test.equal(sweeps("Saturn", { to = "Mars" }), 20)
    test.equal(sweeps("Saturn", { to = "Uranus" }), 11)
  end,

  ["SW-5 pace"] = function()
    test.equal(sweeps("Earth", { to = "Mars", pace = "hasty" }), 6)
    test.equal(sweeps("Earth", { to = "Mars", pace = "thrifty" }), 8)
    test.equal(sweeps("Earth", { sweeps = 1, pace = "hasty" }), 1)
  end,

  ["SW-2 a trip has a span, and no time on the clock"] = function()
    local ran = test.run("jump", { to = "Jupiter" })
    test.equal({ ran.result, ran.elapsed }, { { sweeps = 9, span = "years", arrived = true }, 0 })
  end,

  ["one trip at a time, and to somewhere else"] = function()
    test.contains(test.refused("jump", { to = "Earth" }), "already at Earth")
    test.run("jump", { to = "Mars" })
    test.contains(test.refused("jump", { to = "Venus" }), "has not ended")
  end,

  ["a place that is a body follows the ship"] = function()
    test.start({ at = "mars" })
    test.contains(test.refused("jump", { to = "Mars" }), "already at Mars")
    test.equal(travel("Phobos").state.place, "Phobos")
  end,

  ["any other place is kept for the system that it belongs to"] = function()
    for place, setup in pairs({ ["Lantern (Lantern Reach 0203)"] = { map = "sample" }, Regina = { at = "Regina" } }) do
      test.start(setup)
      test.equal(travel("Io").state.place, place)
      test.equal(test.run("jump", { to = "Europa" }).result.sweeps, 3)
      test.equal(test.run("move", { to = "Mars" }).state.place, place)
    end
  end,
}
