local tariff = require("lib.tariff")

---@type Procedure
return {
  about = "Take on cargo for someone else. It pays for the hexes flown when `deliver` puts it off.",
  inputs = {
    { name = "kilos", type = "number", min = 0 },
    { name = "what", type = "text", default = "cargo" },
  },
  run = function(input)
    if state.consignments[input.what] then
      run.refuse("`" .. input.what .. "` is aboard already", "give this lot another name with what=")
    end
    state.consignments[input.what] = { kilos = input.kilos, loaded = state.odometer.hexes }
    log.say("%s kg of %s is aboard, at %s a hex.", input.kilos, input.what, ledger.show(tariff.freight(input.kilos, 1)))
  end,
}
