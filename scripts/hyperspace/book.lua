local people = require("lib.people")
local tariff = require("lib.tariff")

---@type Procedure
return {
  about = "Take on passengers. They pay for the hexes flown when `deliver` puts them off.",
  inputs = {
    { name = "who", type = "text", about = "Their names, with commas between." },
    tariff.passage,
    { name = "will", type = "integer", about = "Their Will save bonus.", default = 0 },
    { name = "fortitude", type = "integer", about = "Their Fortitude save bonus.", default = 0 },
    { name = "native", type = "boolean", about = "Natives of hyperspace suffer no fatigue.", optional = true },
  },
  run = function(input)
    for name in string.gmatch(input.who, "[^,%s][^,]*") do
      if people.find(name) then
        run.refuse("someone called " .. name .. " is aboard already", "give each person a different name")
      end
      state.passengers[name] = {
        name = name,
        passage = input.passage,
        will = input.will,
        fortitude = input.fortitude,
        native = input.native,
        boarded = { hexes = state.odometer.hexes, jumps = state.odometer.jumps },
      }
      log.say("%s comes aboard, on %s passage.", name, input.passage)
    end
  end,
}
