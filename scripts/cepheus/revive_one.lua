local checks = require("lib.checks")

---@type Procedure
return {
  about = "Wake one sleeper, who dies on a failed Endurance check.",
  step = true,
  inputs = {
    { name = "endurance", type = "integer", default = 0 },
    { name = "aided", type = "boolean", default = false },
    { name = "medicine", type = "integer", default = 0 },
    { name = "deaths", type = "integer", about = "So far.", default = 0 },
  },
  run = function(input)
    local rules, aid = data.trade.revival, 0
    if input.aided then
      aid = data.checks.aid[checks.level(checks.effect("medic's aid", rules.medic, { Medicine = input.medicine }))]
    end
    local effect = checks.effect("revival", rules.sleeper, { Endurance = input.endurance, medic = aid })
    return { deaths = input.deaths + (effect < 0 and 1 or 0) }
  end,
}
