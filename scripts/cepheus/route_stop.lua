local sources = require("lib.sources")

---@type Procedure
return {
  inputs = {
    { name = "port", type = "text", optional = true },
    { name = "gas_giants", type = "integer", default = 0 },
    { name = "hydrographics", type = "integer", default = 0 },
    { name = "refuel", choices = { "any", "ports", "refined" }, about = "The fuel that will do.", default = "any" },
  },
  run = function(input)
    local offers = {}
    for _, offer in ipairs(sources.at(input)) do
      if
        input.refuel == "any"
        or (input.refuel == "ports" and offer.price > 0)
        or (input.refuel == "refined" and offer.grade == 1)
      then
        table.insert(offers, offer)
      end
    end
    return offers
  end,
}
