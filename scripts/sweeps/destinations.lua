local bodies = require("lib.bodies")
local lists = require("lib.lists")

---@type Procedure
return {
  about = "The system map: how many sweeps it is to everywhere else.",
  quote = true,
  inputs = { { name = "from", choices = bodies.NAMES, default = bodies.here } },
  run = function(input)
    local by_sweeps = {}
    for _, name in ipairs(bodies.NAMES) do
      if name ~= input.from then
        local sweeps = bodies.sweeps(input.from, name)
        by_sweeps[sweeps] = by_sweeps[sweeps] or {}
        table.insert(by_sweeps[sweeps], name)
      end
    end
    for _, sweeps in ipairs(lists.keys(by_sweeps)) do
      log.say("%s: %s", bodies.length(sweeps), table.concat(by_sweeps[sweeps], ", "))
    end
  end,
}
