local casting = require("lib.casting")
local people = require("lib.people")

---@type Procedure
return {
  about = "Find the way: the astrogation check, and all that it does to the Navigator.",
  step = true,
  inputs_from = "jump",
  inputs = {
    { name = "misled", type = "boolean", about = "Following a ship that is going elsewhere.", default = false },
  },
  run = function(input)
    run.step("readiness", input)
    if input.by ~= "navigator" then
      local band = data.astrogation.unrolled[input.by]
      log.say("The %s needs no check, and flies as row %s.", input.by == "lane" and "star lane" or "Nav-Crystal", band)
      return { band = band }
    end

    local name = people.named(input.navigator).name
    time.pass(input.minutes, "minutes", "concentration")
    local band = input.misled and casting.band(1) or run.step("astrogation", input).band
    if input.psiburn or input.luck_burn then
      log.note("Mark what was burnt on %s's sheet.", name)
    end
    run.aside("navigators_strain", { navigator = name })
    if casting.succeeded(band) then
      return { band = band }
    end

    state.power_lost[name] = time.stamp()
    log.say(
      "%s finds no way, and loses the power for %s.",
      name,
      time.describe(time.seconds(data.astrogation.lost_days, "days"))
    )
    if not casting.row(band).fumble then
      run.aside("ageing", { navigator = name })
      return { band = band }
    end

    local victim = { navigator = name, to = input.to }
    local fumble = run.step("fumble", { navigator = name })
    if fumble.corruption then
      run.aside("corruption", victim)
    end
    if fumble.taint then
      run.aside("taint", { navigator = name })
    end
    local misfire = fumble.misfire and run.step("misfire", victim) or {}
    return { band = band, misfire = misfire.misfire, days_late = misfire.days_late }
  end,
}
