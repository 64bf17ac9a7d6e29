local hyperfuel = require("lib.hyperfuel")
local people = require("lib.people")
local strain = require("lib.strain")
local whereabouts = require("lib.whereabouts")

---@param navigator table
local function expect_fit(navigator)
  local lost = state.power_lost[navigator.name]
  local days_left = lost and data.astrogation.lost_days - time.since(lost, "days", "aboard") or 0
  if not strain.can_act(navigator.name) then
    run.refuse(navigator.name .. " is too far gone to navigate", "name another with navigator=, or use by=crystal")
  elseif days_left > 0 then
    local left = time.describe(time.seconds(days_left, "days"))
    run.refuse(
      navigator.name .. " has lost the power for another " .. left,
      "`wait days=" .. math.ceil(days_left) .. "`, or name another with navigator="
    )
  elseif not people.is_navigator(navigator) then
    log.note("%s is no Navigator, and must have learnt the power as a psychic or by training.", navigator.name)
  end
end

---@return boolean
local function has_hands()
  for _, member in ipairs(ship.crew) do
    if strain.can_act(member.name) then
      return true
    end
  end
  return #ship.crew == 0
end

---@type Procedure
return {
  about = "Refuse a jump that the rules do not allow.",
  step = true,
  inputs_from = "jump",
  run = function(input)
    whereabouts.expect_real_space()
    local needed = hyperfuel.round(math.min(input.distance, ship.jump))
    if ship.jump < 1 then
      run.refuse("the ship has no jump drive", "give it a `jump` rating in ship.ron")
    elseif needed <= 0 or (input.to == state.place and not whereabouts.adrift()) then
      run.refuse("that jump goes nowhere", "name another system with to=, or give a distance=")
    elseif input.distance > ship.jump and input.by ~= "navigator" then
      run.refuse("that takes more than one jump, which needs a Navigator", "choose a system within range")
    elseif input.distance > ship.jump and not input.chained then
      local reason =
        string.format("%s is beyond the ship's jump rating of %d", whereabouts.hexes(input.distance), ship.jump)
      run.refuse(reason, "`chain` gets there in several jumps")
    elseif needed > hyperfuel.aboard() then
      local reason = string.format("the tanks have fuel for %s, not %s", whereabouts.hexes(hyperfuel.aboard()), needed)
      run.refuse(reason, "`refuel` first")
    elseif not has_hands() then
      local remedy = #strain.sufferers() > 0 and "`recover`, or `mask` someone's fatigue"
        or "put a new crew in ship.ron"
      run.refuse("none of the crew is fit to work the ship", remedy)
    elseif input.by == "lane" and not whereabouts.has_lane(input.to) then
      run.refuse("the ship has no star lane from here to there", "`lane` records one that has been bought")
    elseif input.by == "crystal" and not ship.nav_crystals then
      run.refuse("the ship has no Nav-Crystals", "use by=navigator, or put nav_crystals: true in ship.ron")
    elseif input.by == "navigator" then
      expect_fit(people.named(input.navigator))
    end
    if input.inside_limit then
      log.note("Entering hyperspace inside the hyperlimit is unsafe. What comes of it is for the Judge to say.")
    end
  end,
}
