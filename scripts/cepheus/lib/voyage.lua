-- The stages of a voyage.
local course = require("lib.course")
local damage = require("lib.damage")

local voyage = {}

--- Refuses if the ship is in no state to do anything.
function voyage.expect_normal_space()
  if damage.destroyed() then
    run.refuse("the ship has been destroyed", "undo, or: correct figure=hits.structure to=0")
  elseif state.stage == "in jump" then
    run.refuse("the ship is in jump space", "`resume` goes on with the voyage")
  end
end

function voyage.expect_docked()
  voyage.expect_normal_space()
  if state.stage ~= "docked" then
    run.refuse("the ship is " .. state.stage .. ", not in port", "`arrive` flies in and docks")
  end
end

--- Leaves the berth, if the ship is in one, and pays for it.
function voyage.undock()
  if state.stage == "docked" and state.docked then
    local days = math.max(1, math.ceil(time.since(state.docked, "days")))
    ledger.pay("port fees", run.step("berthing", { days = days }).cost, string.format("berthing, %d d", days))
  end
  state.docked = nil
  state.stage = "in system"
end

--- Plays a jump from its entry, or from where it was stopped, up to `stop_day` or to its end.
---@param jump { fate: table, to: string, from: string, fuel_used: number, entered: Moment? }
---@param stop_day number?
---@return table result
function voyage.go_on(jump, stop_day)
  local spent = jump.entered and time.since(jump.entered, "seconds", "aboard") or 0
  if stop_day then
    jump.entered = jump.entered or time.stamp()
    time.pass(math.max(0, time.seconds(stop_day, "days") - spent), "seconds", "jump space")
    state.voyage, state.stage = jump, "in jump"
    log.say("The voyage stops here; `resume` goes on with it.")
    return { outcome = jump.fate.outcome, arrived = false, parsecs_off = 0, fuel_used = jump.fuel_used }
  end
  run.step("transit", { fate = jump.fate, spent = spent })
  state.voyage, state.system, state.body = nil, nil, nil
  state.jumps = state.jumps + 1
  local result = run.step("emerge", { fate = jump.fate, from = jump.from, to = jump.to })
  result.outcome, result.fuel_used = jump.fate.outcome, jump.fuel_used
  return result
end

--- Passes rolled time, less the seconds of it that were spent before the voyage was stopped.
---@param roll string
---@param unit string
---@param label string
---@param spent number
---@param clock? "outside"|"aboard"
function voyage.pass_rest(roll, unit, label, spent, clock)
  if spent == 0 then
    return time.pass(roll, unit, label, clock)
  end
  time.pass(math.max(0, time.seconds(dice.roll(roll, label), unit) - spent), "seconds", "the rest of it", clock)
end

--- Where a jump is aimed. One of under a parsec stays in the system.
---@param input table
---@return string
function voyage.destination(input)
  return input.to or (input.distance < 1 and state.place) or course.UNNAMED
end

---@type Input
voyage.stop_day = {
  name = "stop_day",
  type = "number",
  min = 0,
  max = data.jump.last_stop_day,
  about = "Stop after this many days in jump space.",
  optional = true,
}

return voyage
