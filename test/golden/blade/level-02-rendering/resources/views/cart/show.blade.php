@extends('layouts.app')
@section('show')
@includeWhen($full, 'cart.line', ['show'])
<x-forms.price-tag />
<x-card></x-card>
