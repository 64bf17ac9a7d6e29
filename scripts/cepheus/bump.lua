local loads = require("lib.loads")
local voyage = require("lib.voyage")

---@param force boolean
local function bump_one(force)
  local bookings = data.trade.bookings
  for index, load in ipairs(state.loads) do
    if load.kind == "middle" and load.booked == state.jumps then
      if loads.room().stewards + bookings.middle.takes.stewards < bookings.high.takes.stewards and not force then
        run.refuse("the stewards cannot serve another high passenger", "add force=true to take them anyway")
      end
      load.count = load.count - 1
      if load.count == 0 then
        table.remove(state.loads, index)
      end
      loads.add("high", 1, bookings.high.fare, load.to)
      return log.say("A high passenger takes a middle one's stateroom. The ticket is returned, and nothing more.")
    end
  end
  run.refuse("no middle passenger has been booked here", "`book high=1` takes a high passenger into a free room")
end

---@type Procedure
return {
  about = "A late high passenger takes a middle passenger's stateroom.",
  inputs = {
    {
      name = "upgrades",
      type = "boolean",
      about = "The displaced one buys high passage and bumps another.",
      default = false,
    },
    { name = "force", type = "boolean", about = "Whatever the stewards can manage.", default = false },
  },
  run = function(input)
    voyage.expect_docked()
    bump_one(input.force)
    if input.upgrades then
      bump_one(input.force)
    end
  end,
}
