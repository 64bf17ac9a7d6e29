local aspects = require("lib.aspects")
local course = require("lib.course")
local drive = require("lib.drive")
local harm = require("lib.harm")
local lists = require("lib.lists")
local passage = require("lib.passage")
local words = require("lib.words")
local zones = require("lib.zones")

---@return string
local function whereabouts()
  local jump = state.passage
  if not jump then
    return zones.current()
  end
  local left = time.describe(math.max(0, passage.left(jump)))
  return string.format("Zip Space, bound for %s, %s to go", map.name(jump.to or course.UNNAMED), left)
end

---@return string
local function condition()
  local parts = { string.format("%s, Planing %d", drive.kind().title, ship.planing) }
  if harm.drive_step() then
    table.insert(parts, harm.drive_step().name)
  end
  if drive.cooldown_left() > 0 and not state.passage then
    table.insert(parts, "cool in " .. time.describe(drive.cooldown_left()))
  end
  return table.concat(parts, ", ")
end

---@return string
local function jumps()
  if drive.kind().rests then
    local rest = drive.rest_left() > 0 and ", all back after " .. time.describe(drive.rest_left()) .. " unused" or ""
    return string.format(
      "%d of %d left%s",
      math.max(0, drive.most_jumps() - drive.jumps_made()),
      drive.most_jumps(),
      rest
    )
  end
  return drive.shards() > 0
      and "shards for " .. words.count(math.floor(ledger.balance("shards") / drive.shards()), "jump")
    or ""
end

---@param wake table
---@return string
local function describe_wake(wake)
  local left = time.describe(zones.wake_left(wake))
  return string.format("%s (%s, intensity %d, %s left)", wake.ship, wake.zone, wake.intensity, left)
end

---@param discharge table
---@return string
local function describe_discharge(discharge)
  return string.format("intensity %d (%s)", zones.intensity(discharge), table.concat(zones.filled_by(discharge), ", "))
end

---@type Procedure
return {
  about = "This system's part of `status`.",
  step = true,
  quote = true,
  run = function()
    return {
      { "Zone", whereabouts() },
      { "Drive", condition() },
      { "Jumps", jumps() },
      {
        "Stress",
        string.format("%d of %d%s", state.stress, ship.stress_boxes, state.taken_out and ", taken out" or ""),
      },
      { "Consequences", table.concat(state.consequences, ", ") },
      { "Aspects", lists.join(aspects.in_play(), aspects.describe) },
      { "Wakes", lists.join(zones.wakes(), describe_wake) },
      { "Discharges", lists.join(zones.discharges(), describe_discharge) },
    }
  end,
}
