local fate = require("lib.fate")
local passage = require("lib.passage")
local zones = require("lib.zones")

---@param wake table
---@param from string
---@return integer
local function difficulty_of(wake, from)
  local apart = zones.apart(from, wake.zone)
  return wake.intensity + (apart > 0 and (apart + 1) * data.zones.wake.scan_per_zone or 0)
end

---@type Procedure
return {
  about = "Scan for wakes, actively or passively: the crew for other ships', or others for the crew's.",
  inputs = {
    { name = "by", choices = { "crew", "others" }, about = "Who is looking.", default = "crew" },
    { name = "from", choices = data.zones.order, about = "The zone that they look from.", default = zones.current },
    { name = "sensors", type = "integer", about = "Their skill.", default = ship.sensors },
    fate.invokes,
    fate.spend,
  },
  run = function(input)
    if input.by == "crew" then
      passage.expect_normal_space()
    else
      -- The crew's aspects and fate points are not the other side's to spend.
      input.invokes = input.invokes or 0
    end
    local sought, easiest, hardest = {}, math.huge, -math.huge
    for _, wake in ipairs(zones.wakes()) do
      if (wake.ship == ship.name) == (input.by == "others") then
        table.insert(sought, wake)
        easiest = math.min(easiest, difficulty_of(wake, input.from))
        hardest = math.max(hardest, difficulty_of(wake, input.from))
      end
    end
    if #sought == 0 then
      log.say("There is no wake of %s here to find.", input.by == "crew" and "another ship" or ship.name)
      return { found = 0 }
    end

    local total = easiest + fate.roll("scan", easiest, { Sensors = input.sensors }, input, hardest - easiest)
    local found = 0
    for _, wake in ipairs(sought) do
      if total >= difficulty_of(wake, input.from) then
        found = found + 1
        log.say("The scan finds the wake of %s in the %s zone.", wake.ship, wake.zone)
      end
    end
    if found == 0 then
      log.say("The scan finds nothing.")
    end
    return { difficulty = easiest, found = found }
  end,
}
