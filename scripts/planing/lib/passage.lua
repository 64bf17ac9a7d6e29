-- The time that a ship spends in Zip Space.
local passage = {}

--- Refuses if the ship is between stars.
function passage.expect_normal_space()
  if state.passage then
    run.refuse("the ship is in Zip Space", "`resume` goes on with the jump")
  end
end

--- Refuses if the ship is in no state to fly.
function passage.expect_under_way()
  passage.expect_normal_space()
  if state.taken_out then
    run.refuse("the ship has been taken out", "`repair` puts it back in service")
  end
end

--- The seconds aboard until a jump ends.
---@param jump table
---@return number
function passage.left(jump)
  local spent = jump.entered and time.since(jump.entered, "seconds", "aboard") or 0
  return time.seconds(jump.length, jump.unit .. "s") - spent
end

--- Plays a jump from its entry, or from where it was stopped, up to `stop_day` or to its end.
---@param jump table
---@param stop_day number?
---@return table result
function passage.go_on(jump, stop_day)
  local left = math.max(0, passage.left(jump))
  local after_stop = stop_day and time.seconds(jump.length, jump.unit .. "s") - time.seconds(stop_day, "days") or 0
  if after_stop > 0 then
    jump.entered = jump.entered or time.stamp()
    time.pass(math.max(0, left - after_stop), "seconds", "Zip Space")
    state.passage = jump
    log.say("The voyage stops here; `resume` goes on with it.")
    return { arrived = false }
  end
  time.pass(left, "seconds", "Zip Space")
  if jump.dilation then
    time.pass(jump.length * jump.dilation, jump.unit .. "s", "dilation", "outside")
  end
  state.passage = nil
  return run.step("emerge", { to = jump.to, zone = jump.zone, astray = jump.astray, boost = jump.boost })
end

---@type Input
passage.stop_day = {
  name = "stop_day",
  type = "number",
  min = 0,
  about = "Stop after this many days in Zip Space, if the ship is still in it.",
  optional = true,
}

return passage
