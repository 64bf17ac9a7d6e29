local lists = require("lib.lists")
local tariff = require("lib.tariff")
local whereabouts = require("lib.whereabouts")

---@param name string
---@return number earned
local function put_ashore(name)
  local passenger, now = state.passengers[name], state.odometer
  local fare = tariff.fare(passenger.passage, now.hexes - passenger.boarded.hexes, now.jumps - passenger.boarded.jumps)
  state.passengers[name] = nil
  run.aside("farewell", { who = name })
  if fare < 0 then
    return -ledger.pay("wages", -fare, name .. "'s wages")
  end
  return ledger.earn("fares", fare, name .. "'s fare")
end

---@param what string
---@return number earned
local function unload(what)
  local lot = state.consignments[what]
  local freight = tariff.freight(lot.kilos, state.odometer.hexes - lot.loaded)
  state.consignments[what] = nil
  return ledger.earn("freight", freight, what)
end

---@type Procedure
return {
  about = "Put off passengers and cargo, and be paid for the hexes that they have flown.",
  inputs = { { name = "only", type = "text", about = "One passenger or lot; else all of them.", optional = true } },
  run = function(input)
    whereabouts.expect_real_space()
    local earned, count = 0, 0
    for _, carried in ipairs({ { state.passengers, put_ashore }, { state.consignments, unload } }) do
      for _, name in ipairs(lists.keys(carried[1])) do
        if string.lower(input.only or name) == string.lower(name) then
          earned, count = earned + carried[2](name), count + 1
        end
      end
    end
    if count == 0 then
      run.refuse(
        "the ship is not carrying " .. (input.only or "anything"),
        "`status` lists what `book` and `load` took on"
      )
    end
    return { earned = earned }
  end,
}
