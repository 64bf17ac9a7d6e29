local damage = require("lib.damage")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Repair hits at a port of class C or better.",
  inputs = {
    { name = "system", choices = damage.taken, about = "Everything, if not given.", optional = true },
    { name = "cost", type = "money", min = 0, about = "For each hit.", default = data.prices.repair.cost },
    { name = "days", type = "number", min = 0, about = "For each hit.", default = data.prices.repair.days },
    worlds.port_input,
  },
  run = function(input)
    voyage.expect_docked()
    if not worlds.services(input.port).repairs then
      run.refuse(
        "a class " .. input.port .. " port cannot make repairs",
        "go to one of class C or better, or give port=C"
      )
    end
    local repaired = 0
    for _, system in ipairs(input.system and { input.system } or damage.taken()) do
      ledger.pay("repairs", input.cost * damage.hits(system), damage.name(system) .. " repairs")
      repaired = repaired + damage.hits(system)
      state.hits[system] = nil
    end
    time.pass(repaired * input.days, "days", "repairs")
    return { hits = repaired }
  end,
}
