-- What it costs to be carried.
local lists = require("lib.lists")

local tariff = {}

--- The paid passages, and then the worked ones.
---@type string[]
tariff.PASSAGES = lists.keys(data.prices.fares)
for _, worked in ipairs(lists.keys(data.prices.wages)) do
  table.insert(tariff.PASSAGES, worked)
end

---@type Input
tariff.passage = {
  name = "passage",
  choices = tariff.PASSAGES,
  about = "Unskilled, skilled and spacer are worked, and earn a wage.",
  default = "steerage",
}

--- What one traveller pays. It is below zero for one who works.
---@param passage string
---@param hexes number
---@param jumps integer
---@return number
function tariff.fare(passage, hexes, jumps)
  local wage = data.prices.wages[passage]
  return wage and -wage * jumps or data.prices.fares[passage] * hexes
end

---@param kilos number
---@param hexes number
---@return number
function tariff.freight(kilos, hexes)
  return math.ceil(kilos / data.prices.cargo.kilos) * data.prices.cargo.price * hexes
end

return tariff
